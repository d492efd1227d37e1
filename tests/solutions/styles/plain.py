class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        need = [[0] * cols for _ in range(rows)]
        need[-1][-1] = max(1, 1 - dungeon[-1][-1])
        for c in range(cols - 2, -1, -1):
            need[-1][c] = max(1, need[-1][c + 1] - dungeon[-1][c])
        for r in range(rows - 2, -1, -1):
            need[r][-1] = max(1, need[r + 1][-1] - dungeon[r][-1])
            for c in range(cols - 2, -1, -1):
                need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - dungeon[r][c])
        return need[0][0]
