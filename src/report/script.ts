/** The page's only script. It holds no data: it filters, sorts, opens and copies what the page already has. */
export const SCRIPT = `
const table = document.getElementById("bugs");
const form = document.getElementById("filter");
const bugs = table ? [...table.tBodies] : [];

function filter() {
  const { text, status, kind } = Object.fromEntries(new FormData(form));
  const words = text.toLowerCase().split(/\\s+/);
  for (const bug of bugs) {
    const row = [...bug.rows[0].cells].map((cell) => cell.textContent.toLowerCase()).join(" ");
    const isChosen = (!status || bug.dataset.status === status) && (!kind || bug.dataset.kind === kind);
    bug.hidden = !isChosen || !words.every((word) => row.includes(word));
  }
  form.querySelector("output").value = bugs.filter((bug) => !bug.hidden).length + " of " + bugs.length;
}

function sort(header) {
  const sign = header.ariaSort === "ascending" ? -1 : 1;
  for (const other of header.parentNode.cells) other.ariaSort = null;
  header.ariaSort = sign > 0 ? "ascending" : "descending";
  const { compare } = new Intl.Collator("en", { numeric: true });
  const keyOf = (bug) => {
    const cell = bug.rows[0].cells[header.cellIndex];
    return cell.dataset.key ?? cell.textContent;
  };
  table.append(...bugs.sort((a, b) => sign * compare(keyOf(a), keyOf(b))));
}

function show(bug, isOpen) {
  bug.rows[1].hidden = !isOpen;
  bug.querySelector(".opener").ariaExpanded = isOpen;
}

function follow(hash) {
  const bug = bugs.find(({ id }) => "#" + id === hash);
  if (!bug) return;
  form.reset();
  filter();
  show(bug, true);
  bug.scrollIntoView();
}

// The newer clipboard interface is missing from a page that is served over plain HTTP.
function copy(button) {
  getSelection().selectAllChildren(button.nextElementSibling);
  if (!document.execCommand("copy")) return;
  getSelection().removeAllRanges();
  button.dataset.label ??= button.textContent;
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = button.dataset.label), 1500);
}

if (table) {
  form.addEventListener("input", filter);
  form.addEventListener("submit", (event) => event.preventDefault());
  document.addEventListener("click", ({ target }) => {
    const row = target.closest("#bugs > tbody > tr:first-child");
    if (target.matches(".copy")) copy(target);
    else if (target.closest(".news a")) follow(target.closest("a").hash);
    else if (target.closest("#bugs th")) sort(target.closest("th"));
    else if (row && (target.matches(".opener") || getSelection().isCollapsed)) show(row.parentNode, row.nextElementSibling.hidden);
  });
  filter();
  follow(location.hash);
}
`;
