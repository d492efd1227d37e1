class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        kept = {(-1, 0): (1, 0)}  # @start
        for r, c in product(range(m), range(n)):
            arrivals = []
            for before in (r - 1, c), (r, c - 1):
                if before in kept:
                    need, total = kept[before]
                    total += dungeon[r][c]
                    arrivals.append((max(need, 1 - total), total))  # @write
            kept[r, c] = min(arrivals, key=lambda a: (a[0], -a[1]))  # @write @keep
        return kept[m - 1, n - 1][0]  # @answer
