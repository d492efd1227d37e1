class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        row = [inf] * (n - 1) + [1]  # @start
        for r in reversed(range(m)):  # @rows
            for c in reversed(range(n)):  # @columns
                down = row[c]  # @down
                right = row[c + 1] if c + 1 < n else inf  # @right
                best = min(down, right)  # @compare
                row[c] = max(1, best - dungeon[r][c])  # @write
        return row[0]  # @answer
