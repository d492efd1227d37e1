class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        def survives(guess):
            health = defaultdict(int, {(-1, 0): guess})
            for r, c in product(range(m), range(n)):
                best = max(health[r - 1, c], health[r, c - 1])  # @room @compare
                health[r, c] = best and max(0, best + dungeon[r][c])  # @room @write
            return health[m - 1, n - 1] > 0
        worst = max(0, -min(map(min, dungeon)))
        low, high = 1, 1 + (m + n - 1) * worst  # @start
        while low < high:
            guess = (low + high) // 2  # @guess
            if survives(guess):
                high = guess  # @enough
            else:
                low = guess + 1  # @short
        return low  # @answer
