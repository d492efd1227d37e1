package main

func calculateMinimumHP(dungeon [][]int) int {
	return 0
}
