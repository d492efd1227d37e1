class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        m, n = len(dungeon), len(dungeon[0])
        r = c = 0
        total = lowest = dungeon[0][0]
        while (r, c) != (m - 1, n - 1):
            if r == m - 1 or c < n - 1 and dungeon[r][c + 1] >= dungeon[r + 1][c]:
                c += 1
            else:
                r += 1
            total += dungeon[r][c]
            lowest = min(lowest, total)
        return max(1, 1 - lowest)
