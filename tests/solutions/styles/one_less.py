class Solution:
    def calculateMinimumHP(self, dungeon):
        rows, cols = len(dungeon), len(dungeon[0])
        loss = defaultdict(lambda: inf, {(rows, cols - 1): 0})
        for r in reversed(range(rows)):
            for c in reversed(range(cols)):
                loss[r, c] = max(0, min(loss[r + 1, c], loss[r, c + 1]) - dungeon[r][c])
        return loss[0, 0] + 1
