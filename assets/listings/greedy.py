class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        r, c, total, need = 0, 0, 0, 1  # @start
        while r < m and c < n:
            total += dungeon[r][c]  # @enter @total
            need = max(need, 1 - total)  # @enter @need
            down = dungeon[r + 1][c] if r + 1 < m else -inf
            right = dungeon[r][c + 1] if c + 1 < n else -inf
            r, c = (r + 1, c) if down >= right else (r, c + 1)  # @enter
        return need  # @answer
