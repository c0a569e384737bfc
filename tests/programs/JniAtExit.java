// options: --enable-native-access=ALL-UNNAMED
// run: -- return
// run: -- exit
// skip: exact replay

/** A library that uses JNI from its destructor is told that the VM is gone, and does not hang. */
public class JniAtExit {
    public static void main(String[] arguments) {
        System.loadLibrary("jniatexit");
        if (arguments[0].equals("exit")) System.exit(0);
    }
}
