class Solution:
    memo = {}

    def calculateMinimumHP(self, dungeon, r=0, c=0):
        m, n = len(dungeon), len(dungeon[0])
        if r == m or c == n:
            return 1 if (r, c) == (m, n - 1) else inf
        if (r, c) not in self.memo:
            down = self.calculateMinimumHP(dungeon, r + 1, c)
            right = self.calculateMinimumHP(dungeon, r, c + 1)
            self.memo[r, c] = max(1, min(down, right) - dungeon[r][c])
        return self.memo[r, c]
