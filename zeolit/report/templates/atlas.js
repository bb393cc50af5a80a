const byId = (id) => document.getElementById(id);
const { values, structures } = JSON.parse(byId("data").textContent);
const owners = [];
for (const structure of structures) {
  structure.first = owners.length;
  for (let site = 0; site < structure.sites; site++) owners.push(structure);
  byId("names").append(new Option("", structure.name));
}
const labels = owners.map((owner, n) => `${plain(owner.name)}, site ${n - owner.first + 1}`);
const place = (n) => [values.kpc1[n], values.kpc2[n], values.kpc3[n]];
let chosen = 0;

function colours(sites) {
  const all = values[byId("colour").value];
  const known = all.filter((x) => x !== null).sort((a, b) => a - b);
  const [cmin, cmax] = [0.02, 0.98].map((share) => known[Math.floor(share * known.length)]);
  return { color: sites.map((n) => all[n] ?? NaN), colorscale: "Viridis", cmin, cmax };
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
  const { name, first, site_of } = owners[chosen];
  const shown = (n) => values[byId("colour").value][n] ?? "no value";
  byId("chosen").textContent = `${name}: site ${chosen - first + 1}, drawn larger, has ${shown(chosen)}.`;
  drawNet("framework", owners[chosen], first, (atoms) => {
    const sites = atoms.map((atom) => first + site_of[atom]);
    const marker = { ...colours(sites), size: sites.map((n) => (n === chosen ? 17 : 11)) };
    return { marker, text: sites.map((n) => `site ${n - first + 1}: ${shown(n)}`) };
  });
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
