var calculateMinimumHP = function (rooms) {
  const need = rooms.map(() => []);
  for (let r = rooms.length - 1; r >= 0; r--)
    for (let c = rooms[0].length - 1; c >= 0; c--) {
      const ways = [need[r + 1]?.[c], need[r][c + 1]].filter(Boolean);
      need[r][c] = Math.max(1, (ways.length ? Math.min(...ways) : 1) - rooms[r][c]);
      console.log(need);
    }
  return need[0][0];
};
