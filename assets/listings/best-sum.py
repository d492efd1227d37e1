class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        best = [[-inf] * (n + 1) for _ in range(m + 1)]  # @start
        best[m][n - 1] = 0
        for r in reversed(range(m)):
            for c in reversed(range(n)):
                onward = max(best[r + 1][c], best[r][c + 1])  # @write @compare
                best[r][c] = onward + dungeon[r][c]  # @write @total-here
        r, c, total, need = 0, 0, 0, 1
        while r < m:
            total += dungeon[r][c]  # @enter @total
            need = max(need, 1 - total)  # @enter @need
            down = best[r + 1][c] >= best[r][c + 1]
            r, c = (r + 1, c) if down else (r, c + 1)
        return need  # @answer
