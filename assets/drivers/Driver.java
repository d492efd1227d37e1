// Runs Solution.java on each dungeon from standard input. docs/check.md has the protocol.
package dungeondriver;

import java.io.*;
import java.lang.reflect.*;
import java.util.*;

public class Driver {
    /** LeetCode supplies JavaFX's Pair, which the JDK does not have. */
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    private static final PrintStream REPLIES = System.out;
    private static final StreamTokenizer REQUESTS =
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

    public static void main(String[] arguments) {
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new OutputStream() {
            @Override public void write(int one) {}
            @Override public void write(byte[] many, int from, int count) {}
        }));
        new Thread(null, () -> {
            try {
                serve();
            } catch (ClassNotFoundException | NoSuchMethodException missing) {
                System.err.println("there is no class Solution with a method calculateMinimumHP(int[][])");
            } catch (Throwable error) {
                explain(error);
            }
            System.exit(1);
        }, "solution", 64 << 20).start();
    }

    private static void serve() throws Exception {
        Class<?> solution = Class.forName("Solution");
        Constructor<?> constructor = solution.getDeclaredConstructor();
        Method method = solution.getDeclaredMethod("calculateMinimumHP", int[][].class);
        constructor.setAccessible(true);
        method.setAccessible(true);
        reply("ready");
        while (true) {
            int[][] dungeon = new int[number()][number()];
            for (int[] row : dungeon)
                for (int col = 0; col < row.length; col++) row[col] = number();
            try {
                reply("answer " + method.invoke(constructor.newInstance(), (Object) dungeon));
            } catch (InvocationTargetException error) {
                explain(error);
                reply("raised");
            }
        }
    }

    private static int number() throws IOException {
        if (REQUESTS.nextToken() == StreamTokenizer.TT_EOF) System.exit(0);
        return (int) REQUESTS.nval;
    }

    private static void reply(String text) {
        REPLIES.print("\n@@dungeon " + text + "\n");
        REPLIES.flush();
    }

    /** Prints the exception and the solution's innermost frames. */
    private static void explain(Throwable wrapped) {
        Throwable error = wrapped.getCause() == null ? wrapped : wrapped.getCause();
        System.err.println(error);
        Arrays.stream(error.getStackTrace())
                .filter(frame -> "Solution.java".equals(frame.getFileName()))
                .limit(6)
                .forEach(frame -> System.err.println("    at " + frame));
    }
}
