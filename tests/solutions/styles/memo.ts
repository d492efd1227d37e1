type Room = `${number},${number}`;

export function calculateMinimumHP(rooms: number[][]): number {
  const memo = new Map<Room, number>();
  const need = (r: number, c: number): number => {
    if (!memo.has(`${r},${c}`)) {
      const ways = [[r + 1, c], [r, c + 1]].filter(([a, b]) => rooms[a]?.[b] !== undefined);
      const next = ways.length ? Math.min(...ways.map(([a, b]) => need(a, b))) : 1;
      memo.set(`${r},${c}`, Math.max(1, next - rooms[r][c]));
    }
    return memo.get(`${r},${c}`)!;
  };
  return need(0, 0);
}
