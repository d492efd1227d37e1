class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        memo = {}
        def need(r, c):
            if (r, c) in memo:
                return memo[r, c]  # @hit
            down = need(r + 1, c) if r + 1 < m else inf  # @down
            right = need(r, c + 1) if c + 1 < n else inf  # @right
            best = 1 if down == right == inf else min(down, right)  # @compare
            memo[r, c] = max(1, best - dungeon[r][c])  # @write
            return memo[r, c]
        return need(0, 0)  # @start @answer
