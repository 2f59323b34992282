/**
 * OpenCL for Java, over the foreign function API. Run with {@code
 * --enable-native-access=org.clframe}, or with {@code ALL-UNNAMED} on the class path.
 */
module org.clframe {
  exports org.clframe;
  exports org.clframe.abi;
  exports org.clframe.raw;
}
