class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        need = [inf] * ((rows + 1) * (cols + 1))
        need[rows * (cols + 1) + cols - 1] = 1
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                at = r * (cols + 1) + c
                need[at] = max(1, min(need[at + cols + 1], need[at + 1])) - dungeon[r][c]
        return max(1, need[0])
