// The calls that a solution's subscripts are wrapped in, by src/check/run/source/recording.rs.
// src/check/trace/events.rs has the form of the notes.
package dungeondriver;

import java.io.FileNotFoundException;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;

/** Each call gives back its last argument. */
public final class Trace {
    private static final int MAX_EVENTS = 200_000;
    private static final PrintStream FILE = open();
    /** The subscripts that are still being worked out, innermost first. */
    private static final Deque<Subscript> PENDING = new ArrayDeque<>();
    private static int events;
    private static long calls;

    private static final class Subscript {
        String site;
        String keys;
    }

    /** A call of one of the solution's own functions, which has begun. */
    public static final class Call {
        private final String site;
        private final long number;

        private Call(String site, long number) {
            this.site = site;
            this.number = number;
        }

        private <T> T noteResult(T result) {
            note("leave " + number);
            noteValue("read", site, result, "");
            return result;
        }

        public int leave(int result) { return noteResult(result); }
        public long leave(long result) { return noteResult(result); }
        public short leave(short result) { return noteResult(result); }
        public double leave(double result) { return noteResult(result); }
        public <T> T leave(T result) { return noteResult(result); }
    }

    private Trace() {}

    private static PrintStream open() {
        try {
            return new PrintStream(new FileOutputStream("trace.txt"));
        } catch (FileNotFoundException error) {
            throw new UncheckedIOException(error);
        }
    }

    private static void note(String line) {
        if (events <= MAX_EVENTS) {
            events++;
            FILE.print(line + "\n");
        }
    }

    private static void noteValue(String kind, String site, Object value, String keys) {
        if (value instanceof Number) {
            note(kind + " " + site + " " + value + keys);
        }
    }

    public static Call dungeon_enter(String site) {
        calls++;
        note("enter " + calls);
        return new Call(site, calls);
    }

    public static int dungeon_first(String site, int key) {
        Subscript subscript = new Subscript();
        subscript.site = site;
        subscript.keys = " " + key;
        PENDING.push(subscript);
        return key;
    }

    public static int dungeon_second(int key) {
        PENDING.element().keys += " " + key;
        return key;
    }

    /** Notes the value of the innermost pending subscript, which is then done. */
    private static <T> T finish(String kind, T value) {
        Subscript subscript = PENDING.pop();
        noteValue(kind, subscript.site, value, subscript.keys);
        return value;
    }

    public static int dungeon_wrote(int value) { return finish("write", value); }
    public static long dungeon_wrote(long value) { return finish("write", value); }
    public static short dungeon_wrote(short value) { return finish("write", value); }
    public static double dungeon_wrote(double value) { return finish("write", value); }
    public static char dungeon_wrote(char value) { return finish("write", value); }
    public static <T> T dungeon_wrote(T value) { return finish("write", value); }

    public static int dungeon_read(int value) { return finish("read", value); }
    public static long dungeon_read(long value) { return finish("read", value); }
    public static short dungeon_read(short value) { return finish("read", value); }
    public static double dungeon_read(double value) { return finish("read", value); }
    public static char dungeon_read(char value) { return finish("read", value); }
    public static <T> T dungeon_read(T value) { return finish("read", value); }
}
