// A menu that is a whole form saves as soon as it changes.
document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-submits]")) target.form.requestSubmit();
});

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-ticks-all]")) return;
  const ticks = [...target.closest("fieldset").querySelectorAll(".ticks input")];
  const isWanted = ticks.some((tick) => !tick.checked);
  for (const tick of ticks) tick.checked = isWanted;
});
