// What a record's form takes from the source beside it. All of it only fills in the form's own fields.
"use strict";

django.jQuery(() => {
  const pane = document.querySelector(".beside");
  const form = document.getElementById("record_form");
  if (!pane) return;
  const frame = pane.querySelector("iframe");
  const rows = (prefix) => [...form.querySelectorAll(`#${prefix}-group .inline-related:not(.empty-form)`)];
  const field = (row, name) => row.querySelector(`[name$="-${name}"]`);
  const offer = (textContent, onclick) =>
    Object.assign(document.createElement("button"), { type: "button", className: "offered", textContent, onclick });
  const tellChanged = (box) => box.dispatchEvent(new Event("input", { bubbles: true }));

  pane.open ||= matchMedia("(min-width: 1100px)").matches;
  for (const link of pane.querySelectorAll("nav a")) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      frame.contentWindow.location.replace(link.href);
    });
  }
  if (!form.elements.headline) return;

  // Numbers

  function addMeasure({ source, ...parts }) {
    const holds = (row, names) => names.every((name) => field(row, name).value === parts[name]);
    const isBlank = (row) => ["value", "of", "where", "quote"].every((name) => !field(row, name).value);
    let row = rows("measures").find((each) => holds(each, ["value", "quote"]));
    if (!row) {
      if (!rows("measures").some(isBlank)) form.querySelector("#measures-group .add-row a").click();
      row = rows("measures").find(isBlank);
      for (const [name, text] of Object.entries(parts)) field(row, name).value = text;
      field(row, "source").value = source;
      tellChanged(field(row, "value"));
    }
    row.scrollIntoView({ block: "center" });
    field(row, "of").focus();
    field(row, "of").select();
  }
  frame.addEventListener("measure", ({ detail }) => addMeasure(detail));
  frame.dataset.ready = "";
  frame.dispatchEvent(new Event("ready"));

  // The event's date is often not the source's, so that is only offered.

  const date = form.elements.event_date;
  if (pane.dataset.published && !date.value) {
    const same = offer(`As the source: ${pane.dataset.published}`, () => {
      date.value = pane.dataset.published;
      tellChanged(date);
    });
    date.after(same);
    date.addEventListener("input", () => (same.hidden = Boolean(date.value)));
  }

  // Signing, with the tier and what was read, in one press.

  function sign(row, tier, opened, read) {
    field(row, "tier").value = tier;
    field(row, "tier").dispatchEvent(new Event("change", { bubbles: true }));
    field(row, "sign").checked = true;
    field(row, "opened").value = opened;
    // What the editor typed stays.
    if (field(row, "read").value === (row.dataset.read ?? "")) field(row, "read").value = row.dataset.read = read;
    tellChanged(field(row, "read"));
    if (!field(row, "read").value) field(row, "read").focus();
  }

  function quoted(source) {
    const own = rows("measures").filter((row) => [source, ""].includes(field(row, "source").value));
    const places = new Set(own.map((row) => field(row, "where").value).filter(Boolean));
    return places.size ? `The passages quoted: ${[...places].join("; ")}.` : "";
  }

  for (const row of rows("citations").filter((each) => !field(each, "verified_by").value)) {
    const tiers = field(row, "tier");
    for (const { value: tier } of [...tiers.options].filter(({ value }) => value)) {
      const said = `Sign it as ${tier}, having read:`;
      const line = Object.assign(document.createElement("p"), { className: "signing", role: "group", ariaLabel: said });
      line.append(
        Object.assign(document.createElement("span"), { textContent: said }),
        offer("All of it", () => sign(row, tier, "whole", "All of it.")),
        offer("The passages quoted", () => sign(row, tier, "part", quoted(field(row, "source").value))),
      );
      const show = () => (line.hidden = ![tier, ""].includes(tiers.value));
      tiers.addEventListener("change", show);
      show();
      tiers.closest(".form-row").before(line);
    }
    row.classList.toggle("unread", !field(row, "read").value);
  }
});
