"""Invented Bruker files, with only the fields that a reader needs. They are measured with Co."""

import io
import struct
import zipfile

import numpy as np

MEAN, ALPHA1, ALPHA2 = 1.79026, 1.78897, 1.79285


def _block(size, *fields):
    block = bytearray(size)
    for offset, layout, *values in fields:
        struct.pack_into("<" + layout, block, offset, *values)
    return bytes(block)


def raw3(angles, counts):
    step = angles[1] - angles[0]
    header = _block(712, (0, "7s", b"RAW1.01"), (12, "I", 1), (616, "3d", MEAN, ALPHA1, ALPHA2))
    scan = _block(
        304, (0, "2I", 304, len(counts)), (16, "d", angles[0]), (176, "d", step), (252, "I", 4)
    )
    return header + scan + np.asarray(counts, "<f4").tobytes()


def raw4(angles, counts):
    user = _block(40, (0, "2I", 10, 40), (12, "4s", b"USER"))
    hardware = _block(136, (0, "2I", 30, 136), (72, "3d", MEAN, ALPHA1, ALPHA2))
    scan = _block(
        160,
        (32, "14s", b"Locked Coupled"),
        (72, "2dI", angles[0], angles[1] - angles[0], len(counts)),
        (136, "2I", 4, 92),
    )
    drive = _block(92, (0, "3I6s", 50, 92, 2, b"2Theta"), (56, "d", angles[0]))
    blocks = _block(61, (0, "7s", b"RAW4.00")), user, hardware, scan, drive
    return b"".join(blocks) + np.asarray(counts, "<f4").tobytes()


def brml(angles, counts):
    points = "".join(
        f"<Datum>1,1,{x},{x / 2},{y}</Datum>" for x, y in zip(angles, counts, strict=True)
    )
    measured = f"""<RawData xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance">
<DataRoutes><DataRoute RouteFlag="Measured">{points}<DataViews>
<RawDataView xsi:type="VaryingRawDataView" Start="2" Length="2"><Varying>
<FieldDefinitions FieldName="TwoTheta" AxisId="TwoTheta"/>
<FieldDefinitions FieldName="Theta" AxisId="Theta"/></Varying></RawDataView>
<RawDataView xsi:type="RecordedRawDataView" Start="4" Length="1"/>
</DataViews></DataRoute></DataRoutes>
<WaveLengthAverage Unit="Å" Value="{MEAN}"/><WaveLengthAlpha1 Unit="Å" Value="{ALPHA1}"/>
</RawData>"""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        name = "Experiment0/RawData0.xml"
        listed = f"<RawDataReferenceList><string>{name}</string></RawDataReferenceList>"
        archive.writestr(
            "Experiment0/DataContainer.xml", f"<DataContainer>{listed}</DataContainer>"
        )
        archive.writestr(name, measured)
    return content.getvalue()
