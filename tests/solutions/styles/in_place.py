class Solution:
    def calculateMinimumHP(self, grid):
        for r in reversed(range(len(grid))):
            for c in reversed(range(len(grid[0]))):
                ways = [grid[a][b] for a, b in ((r + 1, c), (r, c + 1)) if a < len(grid) and b < len(grid[0])]
                grid[r][c] = min(ways, default=1) - grid[r][c]
                if grid[r][c] < 1:
                    grid[r][c] = 1
        return grid[0][0]
