// What every page can do: take dropped files, answer to keys, and sort and filter a table.
const drop = document.querySelector("form.drop");

// A folder's files keep their paths, by which a supplement finds its article.
async function filesOf(entry) {
  if (entry.isFile) {
    const file = await new Promise((done, fail) => entry.file(done, fail));
    return [new File([file], entry.fullPath.slice(1))];
  }
  const reader = entry.createReader();
  const next = () => new Promise((done, fail) => reader.readEntries(done, fail));
  const files = [];
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const child of batch) if (files.length <= drop.dataset.maxFiles) files.push(...(await filesOf(child)));
  }
  return files;
}

function send(files) {
  const { maxBytes, maxFiles } = drop.dataset;
  const status = drop.querySelector("[role=status]");
  if (files.length > maxFiles || files.reduce((sum, file) => sum + file.size + 1024, 0) > maxBytes) {
    status.textContent = `Drop at most ${maxFiles} files and ${maxBytes >> 20} MiB at a time. The command line takes more.`;
  } else if (files.length) {
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    drop.elements.files.files = transfer.files;
    status.textContent = "Working… The very first time, this can take half a minute.";
    drop.submit();
  }
}

if (drop) {
  drop.elements.files.addEventListener("change", ({ target }) => send([...target.files]));
  document.addEventListener("dragover", (event) => {
    event.preventDefault();
    drop.classList.add("over");
  });
  document.addEventListener("dragleave", () => drop.classList.remove("over"));
  document.addEventListener("drop", async (event) => {
    event.preventDefault();
    drop.classList.remove("over");
    const items = [...event.dataTransfer.items].filter((item) => item.kind === "file");
    const found = items.map((item) => (item.webkitGetAsEntry() ? filesOf(item.webkitGetAsEntry()) : item.getAsFile()));
    send((await Promise.all(found)).flat());
  });
  // Going back shows the page as it was left.
  window.addEventListener("pageshow", () => {
    drop.querySelector("[role=status]").textContent = drop.elements.files.value = "";
  });
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return document.activeElement.blur();
  if (event.repeat || event.ctrlKey || event.metaKey || event.altKey || event.target.matches("input")) return;
  const control = [...document.querySelectorAll("[data-key]")].find((x) => x.dataset.key === event.key);
  if (!control) return;
  event.preventDefault();
  control.click();
  control.closest("details")?.querySelector("input").select();
});

const grid = document.querySelector("table.grid tbody");
for (const button of document.querySelectorAll("table.grid thead button")) {
  button.addEventListener("click", () => {
    const head = button.parentElement;
    const way = head.ariaSort === "descending" ? 1 : -1;
    for (const other of head.parentElement.cells) other.ariaSort = null;
    head.ariaSort = way > 0 ? "ascending" : "descending";
    const value = (row) => parseFloat(row.cells[head.cellIndex].textContent) || 0;
    grid.append(...[...grid.rows].sort((a, b) => way * (value(a) - value(b))));
  });
}
document.getElementById("find")?.addEventListener("input", ({ target }) => {
  const wanted = target.value.toUpperCase().replace(/[^A-Z0-9]/g, "");
  for (const row of grid.rows) row.hidden = !row.cells[0].textContent.includes(wanted);
});
