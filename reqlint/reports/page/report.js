"use strict";

function setUpFilters(form) {
  const fields = form.elements;
  const filesOf = (element) => element.dataset.files.split(" ");
  const findings = [...document.querySelectorAll("article")].map((element) => ({
    element,
    files: filesOf(element),
    words: `${element.id} ${element.querySelector(".sides").textContent}`.toLowerCase(),
  }));
  const shapes = [...document.querySelectorAll(".map [data-files]")];

  function joinsChosenFiles([first, second]) {
    const fits = (field, file) => field.value === "" || field.value === file;
    return (
      (fits(fields.file, first) && fits(fields.partner, second)) ||
      (fits(fields.file, second) && fits(fields.partner, first))
    );
  }

  function isWanted({ element, files, words }) {
    return (
      ["", element.dataset.rule].includes(fields.rule.value) &&
      joinsChosenFiles(files) &&
      (!fields.new?.checked || element.dataset.new === "true") &&
      fields.words.value.toLowerCase().split(/\s+/).every((word) => words.includes(word))
    );
  }

  const isChosen = (shape) =>
    shape.dataset.files === `${fields.file.value} ${fields.partner.value}`.trim();

  function update() {
    for (const finding of findings) finding.element.hidden = !isWanted(finding);
    for (const shape of shapes) {
      shape.classList.toggle("chosen", isChosen(shape));
      shape.classList.toggle("faded", !joinsChosenFiles(filesOf(shape)));
    }
    const shown = findings.filter(({ element }) => !element.hidden).length;
    fields.count.value = `Showing ${shown} of ${findings.length}`;
    document.getElementById("nothing").hidden = shown > 0;
  }

  function choose(shape) {
    const [file = "", partner = ""] = isChosen(shape) ? [] : filesOf(shape);
    fields.file.value = file;
    fields.partner.value = partner;
    update();
  }

  for (const shape of shapes) shape.addEventListener("click", () => choose(shape));
  for (const arc of document.querySelectorAll(".map path")) {
    arc.addEventListener("keydown", (event) => event.key === "Enter" && choose(arc));
  }
  form.addEventListener("input", update);
  form.addEventListener("submit", (event) => event.preventDefault());
  // The fields are cleared only after this event.
  form.addEventListener("reset", () => setTimeout(update));
  update();
}

const filters = document.getElementById("filters");
if (filters) setUpFilters(filters);
