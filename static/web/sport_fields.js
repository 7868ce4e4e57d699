// Fits a result's form to its game. Without this, the rest is still there under More.
{
  const USUAL = "draw doubles";
  // The fields that the user has set. The others hold at most a suggestion for the last game.
  const chosen = new WeakSet();

  const optionChosen = (form) => {
    const typed = form.new_game?.value.trim().toLowerCase();
    if (!typed) return form.game?.selectedOptions?.[0];
    const known = form.querySelectorAll("option[data-in-sight]");
    return [...known].find((option) => option.text.toLowerCase() === typed);
  };

  const isFilled = (field) => (field.type === "checkbox" ? field.checked : field.value !== "");

  const fill = (field, value) => {
    if (!field || chosen.has(field)) return;
    if (field.type === "checkbox") field.checked = Boolean(value);
    else field.value = value;
  };

  const noteEarlierChoices = (form) => {
    // A form that has come back with a question holds what the user sent.
    if (form.hasAttribute("data-sent")) {
      for (const field of [...form.elements].filter(isFilled)) chosen.add(field);
      form.removeAttribute("data-sent");
    }
    // Picking a partner accepts a Doubles that was only suggested.
    if (form.partner?.value || form.second_opponent?.value) chosen.add(form.doubles);
  };

  const fitToGame = (form) => {
    const option = optionChosen(form);
    const inSight = (option?.dataset.inSight ?? USUAL).split(" ");
    noteEarlierChoices(form);
    for (const control of form.querySelectorAll("[data-sport-field]")) {
      const { sportField } = control.dataset;
      const field = control.querySelector("input, select");
      if (sportField === "board_size") fill(field, option?.dataset.boardSize ?? "");
      else if (sportField === "doubles" && option?.dataset.doubles) fill(field, true);
      else if (!inSight.includes(sportField)) fill(field, "");
      // What holds a value stays in sight, so that nothing is saved unseen.
      const isInSight = inSight.includes(sportField) || (field && isFilled(field));
      control.toggleAttribute("data-tucked", !isInSight);
    }
  };

  document.addEventListener("input", ({ target }) => {
    chosen.add(target);
    if (!["game", "new_game"].includes(target.name) || !target.form.querySelector("[data-sport-field]")) return;
    // A typed game would win over the menu.
    if (target.name === "game" && target.form.new_game) target.form.new_game.value = "";
    fitToGame(target.form);
  });
}
