import sys


class Solution(object):
    def calculateMinimumHP(self, dungeon):
        for row in dungeon:
            row.append(float("inf"))
        dungeon.append([float("inf")] * len(dungeon[0]))
        dungeon[-1][-2] = 1
        for r in range(len(dungeon) - 2, -1, -1):
            for c in range(len(dungeon[0]) - 2, -1, -1):
                dungeon[r][c] = max(1, min(dungeon[r + 1][c], dungeon[r][c + 1]) - dungeon[r][c])
                print(dungeon)
            print("row →", r, file=sys.stderr)
        sys.stdout.write("no newline")
        return dungeon[0][0]


if __name__ == "__main__":
    print(Solution().calculateMinimumHP([[int(input())]]))
