package org.clframe.internal;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.File;
import java.io.IOException;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * Loads a library from its bytes, through a file in a new folder that only this user can enter. No
 * two processes share a file, so none can see half of one.
 */
final class LibraryCopy {
  /** The properties that name where a copy may go. The first is often mounted with noexec. */
  private static final List<String> PLACES = List.of("java.io.tmpdir", "user.home");

  private static final String PREFIX = ".clframe-library-";

  /** A younger copy may be one that another process has written, and is about to load. */
  private static final long STALE_AFTER_MILLIS = TimeUnit.MINUTES.toMillis(10);

  private LibraryCopy() {}

  /**
   * Loads a copy from the first place that allows it.
   *
   * @throws IOException with the reason for each place
   */
  static SymbolLookup open(byte[] bytes, String name) throws IOException {
    StringBuilder reasons = new StringBuilder();
    for (String property : PLACES) {
      String place = System.getProperty(property, "");
      try {
        return openIn(Path.of(place), bytes, name);
      } catch (IOException | InvalidPathException | UnsatisfiedLinkError failure) {
        reasons.append("\n  in %s, %s: %s".formatted(property, place, failure));
      }
    }
    throw new IOException(reasons.toString());
  }

  private static SymbolLookup openIn(Path place, byte[] bytes, String name) throws IOException {
    Path folder = Files.createTempDirectory(place, PREFIX);
    try {
      return Linking.openFile(Files.write(folder.resolve(name), bytes));
    } finally {
      if (!delete(folder.toFile(), name)) {
        deleteStale(place.toFile(), name);
      }
    }
  }

  /** Windows never deletes a loaded library, so each process clears up after earlier ones. */
  private static void deleteStale(File place, String name) {
    File[] folders = place.listFiles((_, each) -> each.startsWith(PREFIX));
    for (File folder : folders == null ? new File[0] : folders) {
      if (System.currentTimeMillis() - folder.lastModified() > STALE_AFTER_MILLIS
          && Files.isDirectory(folder.toPath(), NOFOLLOW_LINKS)) {
        delete(folder, name);
      }
    }
  }

  private static boolean delete(File folder, String name) {
    new File(folder, name).delete();
    return folder.delete();
  }
}
