// Shows the tick of an open fixture once its players are chosen. Without this, the server asks.
document.addEventListener("change", ({ target: { form } }) => {
  const ticks = form?.matches("#entry, #report") ? form.querySelectorAll(".fixture") : [];
  // Other listeners may still clear a choice that this one replaces.
  if (ticks.length) setTimeout(() => {
    const sent = new FormData(form);
    const seats = ["winner", "loser", "opponent", "other_opponent"];
    const chosen = seats.flatMap((name) => sent.getAll(name)).filter(Boolean).sort().join();
    for (const tick of ticks) {
      const { game, players } = tick.dataset;
      const fits = players.split(" ").sort().join() === chosen && game === sent.get("game");
      tick.hidden = tick.disabled = !fits || sent.has("doubles") || sent.has("casual");
    }
  });
});
