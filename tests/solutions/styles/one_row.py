class Solution:
    def calculateMinimumHP(self, dungeon):
        need = [inf] * (len(dungeon[0]) + 1)
        need[-2] = 1
        for rooms in reversed(dungeon):
            for c in reversed(range(len(rooms))):
                need[c] = min(need[c], need[c + 1]) - rooms[c]
                if need[c] <= 0:
                    need[c] = 1
        return need[0]
