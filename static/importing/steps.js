// The steps work without this. It keeps the screen true to what will be sent.

const importForm = document.querySelector("form.import");
const roleMenus = [...importForm.querySelectorAll("select[name=role]")];
// These may stand once for each set.
const REPEATABLE = /^(ignore|surname|score|score_[ab]|(winner|loser)_score)$/;

function redrawColumns() {
  importForm.append(Object.assign(document.createElement("input"), { type: "hidden", name: "go", value: "columns" }));
  importForm.submit();
  importForm.lastElementChild.remove();
}

importForm.addEventListener("change", ({ target }) => {
  if (target.value === "more" || target.closest("#about-the-table")) {
    redrawColumns();
  } else if (roleMenus.includes(target) && !REPEATABLE.test(target.value)) {
    for (const other of roleMenus) {
      if (other !== target && other.value === target.value) other.value = "ignore";
    }
  } else if (target.type === "radio") {
    // What is typed would win over the choice.
    for (const typed of target.closest("fieldset").querySelectorAll("[type=text]")) typed.value = "";
  }
});

importForm.addEventListener("input", ({ target }) => {
  if (target.type !== "text") return;
  for (const radio of target.closest("fieldset").querySelectorAll("[type=radio]")) radio.checked = false;
});
