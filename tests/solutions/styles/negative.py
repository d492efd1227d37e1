class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        debt = [[-inf] * (cols + 1) for _ in range(rows + 1)]
        debt[rows][cols - 1] = -1
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                debt[r][c] = min(-1, max(debt[r + 1][c], debt[r][c + 1]) + dungeon[r][c])
        return -debt[0][0]
