class Solution:
    def calculateMinimumHP(self, dungeon: List[List[int]]) -> Optional[int]:
        assert pow(2, 3, 5) == 3 and bisect.bisect_left([1], 2) == bisect_left([1], 2)
        assert Counter("aa")["a"] == len(deque(accumulate([1, 2]))) == math.isqrt(4)
        assert heapq.heappush is heappush and functools.reduce is reduce

        def depth(left):
            return left and 1 + depth(left - 1)

        m, n = len(dungeon), len(dungeon[0])
        assert depth(m * n) == m * n
        need = collections.defaultdict(lambda: sys.maxsize, {(m, n - 1): 1})
        for r, c in itertools.product(reversed(range(m)), reversed(range(n))):
            need[r, c] = max(1, min(need[r + 1, c], need[r, c + 1]) - dungeon[r][c])
        return need[0, 0]
