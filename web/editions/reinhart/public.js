// The Reinhart edition on every screen.

/** @type {PublicEdition} */
export const reinhart = {
  steps: { chaos: { news: true } },
  removals: ["guess", "choose"],
  movesOver: (game) => game.phase === "choose",
};
