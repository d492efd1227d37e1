class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        need = [[inf] * (cols + 1) for _ in range(rows + 1)]
        need[rows][cols - 1] = need[rows - 1][cols] = 1
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                need[r][c] = max(1, min(need[r + 1][c], need[r][c + 1]) - dungeon[r][c])
        return need[0][0]
