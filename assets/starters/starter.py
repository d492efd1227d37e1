class Solution:
    def calculateMinimumHP(self, dungeon: list[list[int]]) -> int:
        return 0
