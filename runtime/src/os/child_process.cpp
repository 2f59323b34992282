#include "os/child_process.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <optional>
#include <system_error>
#include <thread>

#if defined(_WIN32)
#define WIN32_LEAN_AND_MEAN
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "os/inspection.hpp"

namespace clframe::os {
namespace {

using PipeChunk = std::array<char, 65536>;

#if defined(_WIN32)

/// Quotes each word so that the C runtime of the child splits the line into the same words.
std::wstring windows_command_line(const std::vector<std::string>& command) {
  std::string line;
  for (const std::string& word : command) {
    line += line.empty() ? "\"" : " \"";
    std::size_t backslashes = 0;
    for (const char each : word) {
      if (each == '"') line.append(backslashes + 1, '\\');
      backslashes = each == '\\' ? backslashes + 1 : 0;
      line += each;
    }
    line.append(backslashes, '\\') += '"';
  }
  std::wstring wide(line.size(), L'\0');
  const int size = static_cast<int>(line.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, line.data(), size, wide.data(), size));
  return wide;
}

class ChildProcess {
 public:
  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (process_ != nullptr) {
      TerminateProcess(process_, 1);
      CloseHandle(process_);
    }
    if (pipe_ != nullptr) CloseHandle(pipe_);
  }

  std::error_code start(const std::vector<std::string>& command) {
    HANDLE childs_end = nullptr;
    if (CreatePipe(&pipe_, &childs_end, nullptr, sizeof(PipeChunk)) == 0) return last_error();
    SetHandleInformation(childs_end, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdOutput = startup.hStdError = childs_end;
    PROCESS_INFORMATION made{};
    std::wstring line = windows_command_line(command);
    std::error_code error;
    if (CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &startup,
                       &made) == 0) {
      error = last_error();
    } else {
      process_ = made.hProcess;
      CloseHandle(made.hThread);
    }
    CloseHandle(childs_end);
    return error;
  }

  std::size_t read_available(PipeChunk& chunk) {
    DWORD size = 0;
    if (PeekNamedPipe(pipe_, nullptr, 0, nullptr, &size, nullptr) == 0 || size == 0) return 0;
    return ReadFile(pipe_, chunk.data(), sizeof chunk, &size, nullptr) != 0 ? size : 0;
  }

  std::optional<std::string> ending() {
    if (WaitForSingleObject(process_, 0) == WAIT_TIMEOUT) return std::nullopt;
    DWORD status = 0;
    GetExitCodeProcess(process_, &status);
    if (status == EXCEPTION_ACCESS_VIOLATION) return "crashed (access violation)";
    return "exited with status " + std::to_string(status);
  }

 private:
  static std::error_code last_error() {
    return {static_cast<int>(GetLastError()), std::system_category()};
  }

  HANDLE process_ = nullptr;
  HANDLE pipe_ = nullptr;
};

#else

/// The array of pointers, ended by null, that `posix_spawn` takes.
std::vector<char*> spawn_array(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

class ChildProcess {
 public:
  ChildProcess() = default;
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() {
    if (process_ != 0) {
      kill(process_, SIGKILL);
      waitpid(process_, nullptr, 0);
    }
    if (pipe_ != -1) close(pipe_);
  }

  std::error_code start(std::vector<std::string> command) {
    std::array<int, 2> ends{};
    if (pipe(ends.data()) != 0) return {errno, std::generic_category()};
    pipe_ = ends[0];
    for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
    fcntl(pipe_, F_SETFL, O_NONBLOCK);

    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, ends[1], STDERR_FILENO);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    std::vector<std::string> variables = all_variables();
    pid_t made = 0;
    const int error = posix_spawn(&made, command.front().c_str(), &files, nullptr,
                                  spawn_array(command).data(), spawn_array(variables).data());
    if (error == 0) process_ = made;
    posix_spawn_file_actions_destroy(&files);
    close(ends[1]);
    return {error, std::generic_category()};
  }

  std::size_t read_available(PipeChunk& chunk) const {
    const ssize_t size = read(pipe_, chunk.data(), chunk.size());
    return size > 0 ? static_cast<std::size_t>(size) : 0;
  }

  std::optional<std::string> ending() {
    int status = 0;
    const pid_t ended = waitpid(process_, &status, WNOHANG);
    if (ended == 0) return std::nullopt;
    process_ = 0;
    // A process that ignores SIGCHLD never learns its children's statuses.
    if (ended == -1) return "ended";
    if (WIFEXITED(status)) return "exited with status " + std::to_string(WEXITSTATUS(status));
    return "crashed (" + std::string(strsignal(WTERMSIG(status))) + ")";
  }

 private:
  pid_t process_ = 0;
  int pipe_ = -1;
};

#endif

}  // namespace

ChildResult run_child(const std::vector<std::string>& command,
                      std::chrono::duration<double> timeout) {
  constexpr std::size_t kMostOutput = std::size_t{1} << 20U;
  ChildProcess child;
  if (const std::error_code error = child.start(command))
    return {ChildResult::End::NotStarted, error.message()};

  // The end of the pipe is not waited for, since a daemon that the child starts may keep it open.
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  std::optional<std::string> ending;
  std::string output;
  PipeChunk chunk{};
  while (std::chrono::steady_clock::now() < deadline) {
    if (!ending) ending = child.ending();
    const std::size_t size = child.read_available(chunk);
    output.append(chunk.data(), size);
    if (output.size() > 2 * kMostOutput) output.erase(0, kMostOutput);
    if (size != 0) continue;
    if (ending) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return {ending ? ChildResult::End::Ended : ChildResult::End::TimedOut, ending.value_or(""),
          output};
}

}  // namespace clframe::os
