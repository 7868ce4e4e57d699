// Fits a result's form to its game. Without this, the rest is still there under More.
{
  const USUAL = "draw doubles";

  const optionChosen = (form) => {
    const typed = form.new_game?.value.trim().toLowerCase();
    if (!typed) return form.game?.selectedOptions?.[0];
    const known = form.querySelectorAll("option[data-in-sight]");
    return [...known].find((option) => option.text.toLowerCase() === typed);
  };

  const fitToGame = (form) => {
    const option = optionChosen(form);
    const inSight = (option?.dataset.inSight ?? USUAL).split(" ");
    if (form.board_size) form.board_size.value = option?.dataset.boardSize ?? "";
    if (form.board_size?.value) inSight.push("board_size");
    if (option?.dataset.doubles) form.doubles.checked = true;
    for (const control of form.querySelectorAll("[data-manner]")) {
      const isTucked = !inSight.includes(control.dataset.manner);
      control.toggleAttribute("data-tucked", isTucked);
      // What goes out of sight must not be saved unseen.
      for (const field of isTucked ? control.querySelectorAll("input, select") : []) {
        if (field.type === "checkbox") field.checked = false;
        else field.value = "";
      }
    }
  };

  document.addEventListener("input", ({ target }) => {
    if (!["game", "new_game"].includes(target.name) || !target.form.querySelector("[data-manner]")) return;
    // A typed game would win over the menu.
    if (target.name === "game" && target.form.new_game) target.form.new_game.value = "";
    fitToGame(target.form);
  });
}
