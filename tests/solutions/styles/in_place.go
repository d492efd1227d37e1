func calculateMinimumHP(g [][]int) int {
	for r := len(g) - 1; r >= 0; r-- {
		for c := len(g[0]) - 1; c >= 0; c-- {
			next := 1
			if r+1 < len(g) && c+1 < len(g[0]) {
				next = min(g[r+1][c], g[r][c+1])
			} else if r+1 < len(g) {
				next = g[r+1][c]
			} else if c+1 < len(g[0]) {
				next = g[r][c+1]
			}
			g[r][c] = int(math.Max(1, float64(next-g[r][c])))
		}
	}
	return g[0][0]
}
