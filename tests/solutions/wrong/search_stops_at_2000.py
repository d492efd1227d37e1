class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> int:
        def survives(health):
            left = [health] + [0] * len(dungeon[0])
            for row in dungeon:
                for c, room in enumerate(row):
                    best = max(left[c], left[c - 1])
                    left[c] = max(0, best + room) if best else 0
            return left[-2] > 0

        low, high = 1, 2000
        while low < high:
            guess = (low + high) // 2
            if survives(guess):
                high = guess
            else:
                low = guess + 1
        return low
