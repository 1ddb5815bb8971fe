// Less typing on a record's form. All of it only fills in the form's own fields.
"use strict";

django.jQuery(($) => {
  const setup = document.getElementById("record-form");
  const form = setup?.closest("form");
  if (!form?.elements.headline) return;
  const all = (selector) => [...form.querySelectorAll(selector)].filter((each) => !each.closest(".empty-form"));
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const choose = (select, { id, text }) => $(select).append(new Option(text, id, true, true)).trigger("change");

  // Sources

  function watchCitation(row) {
    const field = (name) => row.querySelector(`[name$="-${name}"]`);
    const newFields = [...row.querySelectorAll("[name*=-new_]")];
    const note = make("p", { className: "look-up", role: "status" });
    const show = () => {
      const isAdding = newFields.some((each) => each.value);
      row.classList.toggle("adding", isAdding);
      row.classList.toggle("not-adding", !isAdding);
      row.classList.toggle("chosen", field("source").value !== "");
    };
    field("new_url").closest(".form-row").after(note);
    watchForSource({
      box: field("new_url"),
      address: setup.dataset.sources,
      field: (name) => field(`new_${name}`),
      note,
      useExisting(source) {
        for (const each of newFields) each.value = "";
        choose(field("source"), source);
      },
    });
    $(row).on("input change", show);
    field("sign").addEventListener("change", ({ target }) => target.checked && field("read").focus());
    show();
  }

  // Tasks

  const offer = setup.content.querySelector(".offer").cloneNode(true);
  const taskBoxes = () => all("select[name^=bearings-][name$=-task]");
  const named = setup.content.querySelector(".named").cloneNode(true);
  const occupations = form.elements.occupations;
  const wantsSuggestions = !occupations.value;
  let tasks = [];

  function name({ id, text }) {
    const option = [...occupations.options].find(({ value }) => value === String(id));
    if (option?.selected) return;
    option?.remove();
    choose(occupations, { id, text });
  }

  function link(task, effect) {
    if (taskBoxes().every((box) => box.value)) form.querySelector("#bearings-group .add-row a").click();
    const box = taskBoxes().find((each) => !each.value);
    box.closest("tr").querySelector("[name$=-effect]").value = effect;
    choose(box, task);
    name(task.occupation);
  }

  function drawOffer() {
    const linked = taskBoxes().map((box) => box.value);
    const effects = [...form.querySelector("[name=bearings-__prefix__-effect]").options].filter(({ value }) => value);
    const items = tasks.filter(({ id }) => !linked.includes(String(id))).map((task) => {
      const item = make("li");
      item.append(make("span", { textContent: task.text, title: task.about }));
      for (const { value, text } of effects) {
        const onclick = () => link(task, value);
        item.append(make("button", { type: "button", className: "offered", textContent: text, ariaLabel: `${task.text}: ${text}`, onclick }));
      }
      return item;
    });
    offer.querySelector("ul").replaceChildren(...items);
    offer.hidden = !items.length;
  }

  function question() {
    const clues = { source: document.querySelector(".beside")?.dataset.source, headline: form.elements.headline.value.slice(0, 300) };
    const chosen = $(occupations).val().map((id) => ["occupation", id]);
    return String(new URLSearchParams([...chosen, ...Object.entries(clues).filter(([, clue]) => wantsSuggestions && clue)]));
  }

  async function offerTasks(open) {
    const asked = question();
    const answer = asked ? await (await fetch(`${setup.dataset.tasks}?${asked}`)).json() : { tasks: [], occupations: [] };
    if (asked !== question()) return;
    const buttons = answer.occupations.map((each) =>
      make("button", { type: "button", className: "offered", textContent: each.text, onclick: () => name(each) }),
    );
    named.querySelector("span").replaceChildren(...buttons);
    named.hidden = !buttons.length;
    tasks = answer.tasks;
    offer.open = open;
    drawOffer();
  }

  // A number's source and a finding's occupation are among those chosen above.

  function copyOptions() {
    for (const select of all("[data-among]")) {
      const options = all(select.dataset.among).flatMap((each) => [...each.selectedOptions]).filter(({ value }) => value);
      for (const option of [...select.options]) if (option.value && !option.selected) option.remove();
      for (const { text, value } of options) if (value !== select.value) select.append(new Option(text, value));
    }
  }

  all("#citations-group .inline-related").forEach(watchCitation);
  document.addEventListener("formset:added", ({ target, detail }) => {
    if (detail.formsetName === "citations") watchCitation(target);
    copyOptions();
  });
  $(form).on("change", "[name=occupations], [name^=citations-][name$=-source]", copyOptions);
  copyOptions();

  form.querySelector("#bearings-group fieldset").append(offer);
  occupations.closest(".fieldBox").parentElement.append(named);
  $(occupations).on("change", () => offerTasks(true));
  if (wantsSuggestions) form.elements.headline.addEventListener("change", () => offerTasks(true));
  $(form).on("change", "[name^=bearings-][name$=-task]", drawOffer);
  document.addEventListener("formset:removed", drawOffer);
  offerTasks(taskBoxes().every((box) => !box.value));

  $("#id_countries, #id_groups").select2({ theme: "admin-autocomplete", width: "22em" });
  document.getElementById("preview")?.addEventListener("click", (event) => {
    event.preventDefault();
    form.requestSubmit(form.elements._preview_unsaved);
  });
});
