// Runs Solution.java on each dungeon from standard input. src/check/run/driver.rs has the protocol.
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

    private static int chosenEdit;

    public static int dungeon_edit() {
        return chosenEdit;
    }

    /** The arguments are the class, the method, and its parameters as grid, rows and cols. */
    public static void main(String[] arguments) {
        reply("started");
        System.setIn(new InputStream() {
            @Override public int read() {
                reply("unfit waits on standard input");
                System.exit(0);
                return -1;
            }
        });
        if (System.getenv("DUNGEON_PRINTS") == null) {
            System.setOut(new PrintStream(new OutputStream() {
                @Override public void write(int one) {}
                @Override public void write(byte[] many, int from, int count) {}
            }));
        }
        new Thread(null, () -> {
            try {
                serve(arguments[0], arguments[1], Arrays.asList(arguments).subList(2, arguments.length));
            } catch (ClassNotFoundException | NoSuchMethodException missing) {
                System.err.println("there is no class with a method " + arguments[1] + "(int[][])");
            } catch (Throwable error) {
                explain(error);
            }
            System.exit(1);
        }, "solution", Integer.getInteger("dungeon.stack", 64) << 20).start();
    }

    private static void serve(String owner, String name, List<String> parameters) throws Exception {
        Class<?> solution = Class.forName(owner);
        int gridAt = parameters.indexOf("grid");
        Method method = Arrays.stream(solution.getDeclaredMethods())
                .filter(it -> it.getName().equals(name) && it.getParameterCount() == parameters.size())
                .filter(it -> it.getParameterTypes()[gridAt] == int[][].class
                        || it.getParameterTypes()[gridAt].isAssignableFrom(ArrayList.class))
                .findFirst().orElseThrow(NoSuchMethodException::new);
        method.setAccessible(true);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        boolean takesLists = method.getParameterTypes()[gridAt] != int[][].class;
        reply("ready");
        while (true) {
            int rows = number(), cols = number();
            if (rows == 0) {
                chosenEdit = cols;
                continue;
            }
            int[][] dungeon = new int[rows][cols];
            for (int[] row : dungeon)
                for (int col = 0; col < row.length; col++) row[col] = number();
            List<Object> values = new ArrayList<>();
            for (String parameter : parameters) {
                if (parameter.equals("grid")) values.add(takesLists ? lists(dungeon) : dungeon);
                else values.add(parameter.equals("rows") ? rows : cols);
            }
            try {
                reply("answer " + method.invoke(isStatic ? null : create(solution), values.toArray()));
            } catch (InvocationTargetException error) {
                explain(error);
                reply("raised");
            }
        }
    }

    /** An inner class, as editors' plug-ins write them, needs an instance of the outer one. */
    private static Object create(Class<?> type) throws Exception {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getEnclosingClass();
        Constructor<?> constructor =
                outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        constructor.setAccessible(true);
        return outer == null ? constructor.newInstance() : constructor.newInstance(create(outer));
    }

    /** The grid as InterviewBit passes it. */
    private static Object lists(int[][] dungeon) {
        ArrayList<ArrayList<Integer>> rows = new ArrayList<>();
        for (int[] row : dungeon) {
            rows.add(new ArrayList<>());
            for (int room : row) rows.get(rows.size() - 1).add(room);
        }
        return rows;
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
