// The calls that a solution's subscripts are wrapped in. docs/check.md has the form of the notes.
package dungeondriver;

import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Each call gives back its last argument. */
public final class Trace {
    private static final int MOST_EVENTS = 200_000;
    private static final PrintStream FILE = open();
    /** The subscripts that are still being worked out, innermost first. */
    private static final Deque<Subscript> PENDING = new ArrayDeque<>();
    private static int events;

    private static final class Subscript {
        String site;
        String keys;
    }

    private Trace() {}

    private static PrintStream open() {
        try {
            return new PrintStream(new FileOutputStream("trace.txt"));
        } catch (FileNotFoundException error) {
            throw new UncheckedIOException(error);
        }
    }

    public static int dungeon_first(int site, int line, String name, int key) {
        Subscript subscript = new Subscript();
        subscript.site = site + " " + line + " " + name;
        subscript.keys = " " + key;
        PENDING.push(subscript);
        return key;
    }

    public static int dungeon_second(int key) {
        PENDING.element().keys += " " + key;
        return key;
    }

    private static <T> T note(boolean isWrite, T value) {
        Subscript subscript = PENDING.pop();
        if (value instanceof Number && events++ <= MOST_EVENTS) {
            String kind = isWrite ? "w " : "r ";
            FILE.print(kind + subscript.site + " " + value + subscript.keys + "\n");
        }
        return value;
    }

    public static int dungeon_wrote(int value) { return note(true, value); }
    public static long dungeon_wrote(long value) { return note(true, value); }
    public static short dungeon_wrote(short value) { return note(true, value); }
    public static double dungeon_wrote(double value) { return note(true, value); }
    public static char dungeon_wrote(char value) { return note(true, value); }
    public static <T> T dungeon_wrote(T value) { return note(true, value); }

    public static int dungeon_read(int value) { return note(false, value); }
    public static long dungeon_read(long value) { return note(false, value); }
    public static short dungeon_read(short value) { return note(false, value); }
    public static double dungeon_read(double value) { return note(false, value); }
    public static char dungeon_read(char value) { return note(false, value); }
    public static <T> T dungeon_read(T value) { return note(false, value); }
}
