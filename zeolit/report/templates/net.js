// Drawing with plotly: points in space, and the net of a framework.
const config = { displaylogo: false, responsive: true, showSendToCloud: false };
const margin = { l: 0, r: 0, t: 0, b: 0 };
// plotly reads tags in a label, so a name has its own escaped.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const columns = (points) => Object.fromEntries([..."xyz"].map((key, n) => [key, points.map((p) => p && p[n])]));

function points(places, marker, text) {
  return { type: "scatter3d", mode: "markers", ...columns(places), marker, text, hoverinfo: text ? "text" : "skip" };
}

// `styled` takes the atom of each point, and gives their marker and text.
function drawNet(id, { cell, atoms, vectors }, uirevision, styled) {
  const add = (a, b, times = 1) => a.map((x, n) => x + times * b[n]);
  // A small cell is repeated, so that its rings and cages close.
  let shifts = [[0, 0, 0]];
  const edges = cell.toSorted((a, b) => Math.hypot(...a) - Math.hypot(...b));
  for (const edge of edges) {
    const times = Math.min(Math.ceil(1900 / Math.hypot(...edge)), Math.ceil(400 / (shifts.length * atoms.length)));
    shifts = shifts.flatMap((shift) => Array.from({ length: times }, (_, n) => add(shift, edge, n)));
  }
  const places = shifts.flatMap((shift) => atoms.map((atom) => add(atom, shift)));
  const bonds = places.flatMap((p, n) => vectors[n % atoms.length].flatMap((v) => [p, add(p, v, 0.5), null]));
  const { marker, text } = styled(places.map((_, n) => n % atoms.length));
  const hidden = { visible: false };
  const traces = [
    { type: "scatter3d", mode: "lines", ...columns(bonds), line: { color: "#9aa5b1", width: 3 }, hoverinfo: "skip" },
    points(places, { ...marker, opacity: 1, line: { width: 0 } }, text),
  ];
  // Channels most often run along the shortest edge.
  const along = (edge, length) => Object.fromEntries([..."xyz"].map((key, n) => [key, (length * edge[n]) / Math.hypot(...edge)]));
  const camera = { eye: along(edges[0], 2), up: along(edges[1], 1) };
  const scene = { xaxis: hidden, yaxis: hidden, zaxis: hidden, aspectmode: "data", camera, dragmode: "orbit" };
  return Plotly.react(id, traces, { margin, scene, showlegend: false, uirevision }, config);
}
