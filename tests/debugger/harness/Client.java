package harness;

/** Whose implementation of the Java Debug Interface a scenario uses, if it uses one. */
public enum Client {
    JDK,
    ECLIPSE
}
