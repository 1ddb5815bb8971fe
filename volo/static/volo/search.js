// Turns the search box into a combobox. Choosing a suggestion opens its occupation; Enter alone sends the form.

const SHORTEST = 2;
const PAUSE_MS = 120;

const form = document.querySelector(".job-search");
const input = form.elements.q;
const list = form.querySelector("[role=listbox]");
const status = form.querySelector("[role=status]");
let active = null;
let pending = new AbortController();

input.autocomplete = "off";
input.setAttribute("role", "combobox");
input.setAttribute("aria-autocomplete", "list");
input.setAttribute("aria-controls", list.id);
setOpen(false);

function setOpen(open) {
  list.hidden = !open;
  input.setAttribute("aria-expanded", open);
  activate(null);
}

function close() {
  pending.abort();
  setOpen(false);
}

function activate(option) {
  active?.setAttribute("aria-selected", false);
  active = option;
  if (option) {
    option.setAttribute("aria-selected", true);
    option.scrollIntoView({ block: "nearest" });
    input.setAttribute("aria-activedescendant", option.id);
  } else {
    input.removeAttribute("aria-activedescendant");
  }
}

function optionFor(suggestion, place) {
  const option = document.createElement("li");
  const detail = document.createElement("small");
  const renamed = suggestion.title.toLowerCase() !== suggestion.occupation.toLowerCase();
  detail.textContent = renamed ? `${suggestion.occupation} · ${suggestion.status}` : suggestion.status;
  option.append(suggestion.title, " ", detail);
  option.id = `${list.id}-${place}`;
  option.setAttribute("role", "option");
  option.addEventListener("click", () => location.assign(suggestion.url));
  return option;
}

function show(suggestions) {
  list.replaceChildren(...suggestions.map(optionFor));
  setOpen(suggestions.length > 0);
  status.textContent = `${status.dataset.label} ${suggestions.length}`;
}

async function suggest() {
  // A slow answer to earlier letters must not replace the answer to later ones.
  pending.abort();
  const { signal } = (pending = new AbortController());
  const q = input.value.trim();
  activate(null);
  if (q.length < SHORTEST) return setOpen(false);
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  try {
    const response = await fetch(`${form.dataset.suggestions}?${new URLSearchParams({ q })}`, { signal });
    show((await response.json()).suggestions);
  } catch {
    // The form still works.
    if (!signal.aborted) setOpen(false);
  }
}

input.addEventListener("input", suggest);
input.addEventListener("blur", close);
// Pressing an option must not take the focus from the box, which would close the list before the click.
list.addEventListener("mousedown", (event) => event.preventDefault());

input.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "ArrowDown") {
    if (list.hidden) suggest();
    else activate(active ? active.nextElementSibling : list.firstElementChild);
  } else if (event.key === "ArrowUp" && !list.hidden) {
    activate(active ? active.previousElementSibling : list.lastElementChild);
  } else if (event.key === "Escape" && !list.hidden) {
    close();
  } else if (event.key === "Enter" && active) {
    active.click();
  } else {
    return;
  }
  event.preventDefault();
});
