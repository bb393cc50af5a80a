const byId = (id) => document.getElementById(id);
const { values, structures } = JSON.parse(byId("data").textContent);
const config = { displaylogo: false, responsive: true };
const margin = { l: 0, r: 0, t: 0, b: 0 };
const owners = [];
for (const structure of structures) {
  structure.first = owners.length;
  for (let site = 0; site < structure.sites; site++) owners.push(structure);
  byId("names").append(new Option("", structure.name));
}
// plotly reads tags in a label, so a name has its own escaped.
const plain = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
const labels = owners.map((owner, n) => `${plain(owner.name)}, site ${n - owner.first + 1}`);
const columns = (points) => Object.fromEntries([..."xyz"].map((key, n) => [key, points.map((p) => p && p[n])]));
const place = (n) => [values.kpc1[n], values.kpc2[n], values.kpc3[n]];
let chosen = 0;

function colours(sites) {
  const all = values[byId("colour").value];
  const known = all.filter((x) => x !== null).sort((a, b) => a - b);
  const [cmin, cmax] = [0.02, 0.98].map((share) => known[Math.floor(share * known.length)]);
  return { color: sites.map((n) => all[n] ?? NaN), colorscale: "Viridis", cmin, cmax };
}

function points(places, marker, text) {
  return { type: "scatter3d", mode: "markers", ...columns(places), marker, text, hoverinfo: text ? "text" : "skip" };
}

function drawCloud() {
  const sites = owners.map((_, n) => n);
  const own = sites.filter((n) => owners[n] === owners[chosen]);
  const scene = Object.fromEntries([..."xyz"].map((key, n) => [`${key}axis`, { title: { text: `component ${n + 1}` } }]));
  const traces = [
    points(sites.map(place), { ...colours(sites), size: sites.length > 2000 ? 2 : 4, colorbar: { thickness: 12, len: 0.7 } }, labels),
    points(own.map(place), { color: "#d9480f", size: 6, symbol: "circle-open" }),
  ];
  return Plotly.react("cloud", traces, { margin, scene, showlegend: false, uirevision: 1 }, config);
}

function drawFramework() {
  const { name, first, cell, atoms, vectors, site_of } = owners[chosen];
  const add = (a, b, times = 1) => a.map((x, n) => x + times * b[n]);
  // A small cell is repeated, so that its rings and cages close.
  let shifts = [[0, 0, 0]];
  for (const edge of cell) if (Math.hypot(...edge) < 1200) shifts = shifts.flatMap((s) => [s, add(s, edge)]);
  const places = shifts.flatMap((shift) => atoms.map((atom) => add(atom, shift)));
  const sites = shifts.flatMap(() => site_of.map((site) => first + site));
  const bonds = places.flatMap((p, n) => vectors[n % atoms.length].flatMap((v) => [p, add(p, v, 0.5), null]));
  const shown = (n) => values[byId("colour").value][n] ?? "no value";
  const hidden = { visible: false };
  const traces = [
    { type: "scatter3d", mode: "lines", ...columns(bonds), line: { color: "#9aa5b1", width: 3 }, hoverinfo: "skip" },
    points(places, { ...colours(sites), size: sites.map((n) => (n === chosen ? 17 : 11)), opacity: 1, line: { width: 0 } }, sites.map((n) => `site ${n - first + 1}: ${shown(n)}`)),
  ];
  byId("chosen").textContent = `${name}: site ${chosen - first + 1}, drawn larger, has ${shown(chosen)}.`;
  const scene = { xaxis: hidden, yaxis: hidden, zaxis: hidden, aspectmode: "data" };
  Plotly.react("framework", traces, { margin, scene, showlegend: false, uirevision: first }, config);
}

function choose(site) {
  chosen = site;
  drawFramework();
  return drawCloud();
}

byId("colour").onchange = () => choose(chosen);
byId("find").onchange = ({ target }) => choose(structures.find((x) => x.name === target.value)?.first ?? chosen);
choose(0).then((plot) =>
  // Redrawing inside the handler would fire it again.
  plot.on("plotly_click", ({ points: [point] }) => point.pointNumber === chosen || setTimeout(choose, 0, point.pointNumber)),
);
