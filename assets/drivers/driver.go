// Runs solution.go on each dungeon from standard input. src/check/run/driver.rs has the protocol.
package main

import (
	"bufio"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
)

// dungeonOrdered is what the min and max that we supply can compare.
type dungeonOrdered interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 | ~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~float32 | ~float64 | ~string
}

// dungeonSolve calls the solution. A generated file sets it.
var dungeonSolve func(grid [][]int, rows, cols int) any

var dungeonReplies = os.Stdout

// This is said before the solution's globals are made.
var _, _ = fmt.Println("\n@@dungeon started")

var dungeonChosenEdit int

func dungeon_edit() int { return dungeonChosenEdit }

func dungeonReply(text string) {
	fmt.Fprintf(dungeonReplies, "\n@@dungeon %s\n", text)
}

// dungeonExplain prints a panic, with the solution's innermost frames.
func dungeonExplain(cause any) {
	fmt.Fprintln(os.Stderr, "panic:", cause)
	for depth := 0; depth < 10; depth++ {
		if _, file, line, _ := runtime.Caller(depth); strings.HasSuffix(file, "solution.go") {
			fmt.Fprintf(os.Stderr, "    at solution.go:%d\n", line)
		}
	}
}

func dungeonAnswer(grid [][]int) (reply string) {
	defer func() {
		if cause := recover(); cause != nil {
			dungeonExplain(cause)
			reply = "raised"
		}
	}()
	return fmt.Sprint("answer ", dungeonSolve(grid, len(grid), len(grid[0])))
}

func main() {
	debug.SetMaxStack(256 << 20)
	requests := bufio.NewReader(os.Stdin)
	number := func() (value int) {
		if _, err := fmt.Fscan(requests, &value); err != nil {
			os.Exit(0)
		}
		return value
	}
	dungeonReply("ready")
	for {
		grid, cols := make([][]int, number()), number()
		if len(grid) == 0 {
			dungeonChosenEdit = cols
			continue
		}
		for row := range grid {
			grid[row] = make([]int, cols)
			for col := range grid[row] {
				grid[row][col] = number()
			}
		}
		dungeonReply(dungeonAnswer(grid))
	}
}
