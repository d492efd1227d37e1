class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        need = [[inf] * (cols + 1) for _ in range(rows + 1)]
        need[0][1] = 1
        for i in range(1, rows + 1):
            for j in range(1, cols + 1):
                need[i][j] = max(1, min(need[i - 1][j], need[i][j - 1]) - dungeon[-i][-j])
        return need[rows][cols]
