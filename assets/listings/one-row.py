class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        row = [inf] * (n - 1) + [1]  # @start
        for r in reversed(range(m)):
            for c in reversed(range(n)):
                right = row[c + 1] if c + 1 < n else inf
                best = min(row[c], right)  # @compare
                row[c] = max(1, best - dungeon[r][c])  # @write
        return row[0]  # @answer
