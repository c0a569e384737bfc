/** Ends the process from native code, a moment after its last line. */
public class Crash {
    static native void crash(String way);

    public static void main(String[] arguments) {
        System.loadLibrary("crash");
        System.out.println("last words");
        crash(arguments[0]);
    }
}
