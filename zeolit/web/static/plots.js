// Each plot's element holds its data.
const dataOf = (element) => JSON.parse(element.firstElementChild.textContent);

for (const element of document.querySelectorAll(".net")) {
  drawNet(element, dataOf(element), 1, (atoms) => ({ marker: { color: "#1f5fa8", size: atoms.length > 100 ? 3 : 5 } }));
}

for (const element of document.querySelectorAll(".overlay")) {
  const [[, x], [, measured], [, background], ...phases] = dataOf(element);
  const line = (name, y, style) => ({ name: plain(name), x, y, mode: "lines", line: { width: 1, ...style } });
  const left = measured.map((y, n) => phases.reduce((rest, [, profile]) => rest - profile[n], y - background[n]));
  const [low, high] = [Math.min, Math.max].map((pick) => measured.reduce((a, b) => pick(a, b)));
  const traces = [
    line("measured", measured, { color: "#1d2733" }),
    ...phases.map(([name, profile]) => line(name, profile.map((y, n) => y + background[n]), { width: 1.5 })),
    line("difference", left.map((y) => y + low - 0.12 * (high - low)), { color: "#9aa5b1" }),
  ];
  const xaxis = { title: { text: "2θ, degrees" }, showgrid: false };
  const yaxis = { title: { text: "intensity" }, zeroline: false };
  const colorway = ["#1d2733", "#d9480f", "#1b7f5c", "#7048a8"];
  Plotly.newPlot(element, traces, { margin: { l: 60, r: 0, t: 25, b: 45 }, xaxis, yaxis, colorway }, config);
}
