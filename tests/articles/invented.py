"""Invented articles in each format, and a plain PDF writer."""

import io
import zipfile

from samples import write

from zeolit.articles.reading import read_article

TITLE = "An invented germanosilicate from fluoride media"
DOI = "10.5555/own.1"
GEL = "The gel 0.8 SiO2 : 0.2 GeO2 was heated at 150–175 °C and 10³ rpm."
PROSE = "Zeolites are made in the presence of amines, and the choice of amine decides the product."


def read(name, content):
    return read_article(write(name, content))


def outline(article):
    return [(x.kind, x.parents, x.title, x.paragraphs) for x in article.sections]


def paragraphs(article):
    return [text for section in article.sections for text in section.paragraphs]


def jats(body=f"<sec><title>Synthesis</title><p>{GEL}</p></sec>", doi=DOI, prolog=""):
    return f"""{prolog}<article xmlns:mml="http://www.w3.org/1998/Math/MathML"
      xmlns:xlink="http://www.w3.org/1999/xlink"><front>
    <journal-meta><journal-title>Invented Journal</journal-title></journal-meta><article-meta>
    {f'<article-id pub-id-type="doi">{doi}</article-id>' if doi else ""}
    <title-group><article-title>{TITLE}</article-title></title-group>
    <pub-date><year>2024</year></pub-date></article-meta></front><body>{body}</body>
    <back><ref-list><ref><element-citation><article-title>Cited</article-title>
    <pub-id pub-id-type="doi">10.5555/cited</pub-id></element-citation></ref></ref-list></back>
    </article>"""


def elsevier(sections=f"<ce:para>{GEL}</ce:para>", doi=DOI, floats="", objects=""):
    body = f"<body><ce:sections>{sections}</ce:sections></body>" if sections else ""
    return f"""<full-text-retrieval-response xmlns="http://www.elsevier.com/xml/svapi/article/dtd"
      xmlns:ce="http://www.elsevier.com/xml/common/dtd" xmlns:prism="p" xmlns:dc="d"><coredata>
    <prism:doi>{doi}</prism:doi><dc:title>{TITLE}</dc:title>
    <prism:coverDate>2024-05-01</prism:coverDate></coredata><objects>{objects}</objects>
    <originalText><article><ce:floats>{floats}</ce:floats>{body}</article></originalText>
    </full-text-retrieval-response>"""


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def run(text, look=""):
    return f"<w:r><w:rPr>{look}</w:rPr><w:t>{text}</w:t></w:r>"


def docx(*blocks):
    """A block is the XML of a table or of a paragraph's content, or a paragraph's plain text."""
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    body = "".join(
        x if x.startswith("<w:tbl>") else f"<w:p>{x if x.startswith('<') else run(x)}</w:p>"
        for x in blocks
    )
    style = '<w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style>'
    return zipped(
        {
            "word/document.xml": f"<w:document {names}><w:body>{body}</w:body></w:document>",
            "word/styles.xml": f"<w:styles {names}>{style}</w:styles>",
        }
    )


def line(x, y, *parts, size=10, bold=False, turned=False):
    """Text at `y` points from the top. A part that starts with ^ is raised, and with _ lowered."""
    shown = []
    for part in parts:
        rise = {"^": 0.35, "_": -0.2}.get(part[0], 0) * size
        text = (part[1:] if rise else part).replace("(", r"\(").replace(")", r"\)")
        shown.append(f"/F{int(bold)} {size * (0.7 if rise else 1)} Tf {rise} Ts ({text}) Tj")
    return f"BT {'0 1 -1 0' if turned else '1 0 0 1'} {x} {800 - y} Tm {' '.join(shown)} ET"


def column(x, y, *lines, size=10):
    return [line(x, y + 1.2 * size * n, text, size=size) for n, text in enumerate(lines)]


def pdf(*pages):
    fonts = (
        f"/F{n} << /Type /Font /Subtype /Type1 /BaseFont /{name} /Encoding /WinAnsiEncoding >>"
        for n, name in enumerate(["Times-Roman", "Times-Bold"])
    )
    kids = " ".join(f"{3 + 2 * n} 0 R" for n in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] /MediaBox [0 0 600 800] "
        f"/Resources << /Font << {' '.join(fonts)} >> >> >>",
    ]
    for page in pages:
        stream = "\n".join(page)
        objects.append(f"<< /Type /Page /Parent 2 0 R /Contents {len(objects) + 2} 0 R >>")
        objects.append(f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer << /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF"
    return (text + table + trailer).encode("cp1252")
