class Solution:
    def calculateMinimumHP(self, dungeon):
        self.memo = {}
        return self.need(dungeon, 0, 0)

    def need(self, grid, r, c):
        if (r, c) in self.memo:
            return self.memo[r, c]
        if r == len(grid) or c == len(grid[0]):
            return inf
        if (r, c) == (len(grid) - 1, len(grid[0]) - 1):
            return max(1, 1 - grid[r][c])
        self.memo[r, c] = max(1, min(self.need(grid, r + 1, c), self.need(grid, r, c + 1)) - grid[r][c])
        return self.memo[r, c]
