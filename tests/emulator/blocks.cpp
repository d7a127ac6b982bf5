// Runs a grid: one block at a time, and each of its threads alone from one barrier to the next.
// EMULATED_CUDA_ORDER (forwards, backwards or shuffled) orders both, so a race changes the result.
#include "emulator.h"

#include <algorithm>
#include <boost/context/fiber.hpp>
#include <boost/context/protected_fixedsize_stack.hpp>
#include <cstring>
#include <cuda_pipeline_primitives.h>
#include <numeric>
#include <random>
#include <vector>

dim3 threadIdx, blockIdx, blockDim, gridDim;

// What `extern __shared__ double shared_memory[]` names. What a launch did not ask for is a guard.
alignas(16) __thread double shared_memory[2 * emulator::MAX_SHARED_BYTES / sizeof(double)];

namespace emulator {
namespace {

namespace context = boost::context;

constexpr int FINISHED = 0;

// A copy to shared memory that has been started. It is made only when its thread waits for it.
struct Copy {
  void *to;
  const void *from;
  size_t bytes, batch;
};

// A stack on which threads run, one after another. They last as long as the process.
struct Worker {
  context::fiber own, scheduler;
  int stopped_at = FINISHED; // or the line of a barrier
  std::vector<Copy> copies;
  size_t batches = 0;
};

const std::function<void()> *kernel;
Worker *running;
std::vector<Worker *> idle;

Worker *take_worker() {
  if (!idle.empty()) {
    Worker *worker = idle.back();
    idle.pop_back();
    return worker;
  }
  auto *worker = new Worker;
  worker->own =
      context::fiber(std::allocator_arg, context::protected_fixedsize_stack(size_t{128} * 1024),
                     [worker](context::fiber &&scheduler) -> context::fiber {
                       worker->scheduler = std::move(scheduler);
                       for (;;) {
                         (*kernel)();
                         if (!worker->copies.empty()) report("a thread ended before its copies");
                         barrier(FINISHED);
                       }
                     });
  return worker;
}

void arrange(std::vector<size_t> &order) {
  static const std::string how = setting("ORDER", "shuffled");
  static std::minstd_rand random(std::stoul(setting("SEED", "1")));
  if (how == "shuffled")
    std::shuffle(order.begin(), order.end(), random);
  else if (how != "forwards" && how != "backwards")
    report("EMULATED_CUDA_ORDER takes forwards, backwards or shuffled");
  else if (how == "backwards" && order.front() == 0)
    std::reverse(order.begin(), order.end());
}

std::vector<size_t> all_of(dim3 size) {
  std::vector<size_t> order(size_t{size.x} * size.y * size.z);
  std::iota(order.begin(), order.end(), 0);
  arrange(order);
  return order;
}

dim3 index_of(size_t number, dim3 size) {
  return {static_cast<unsigned>(number % size.x), static_cast<unsigned>(number / size.x % size.y),
          static_cast<unsigned>(number / size.x / size.y)};
}

// Returns the line at which the thread stopped. `worker` is its own while it waits there.
int run_thread(size_t thread, Worker *&worker) {
  threadIdx = index_of(thread, blockDim);
  running = worker = worker ? worker : take_worker();
  running->own = std::move(running->own).resume();
  if (running->stopped_at == FINISHED) {
    idle.push_back(running);
    worker = nullptr;
  }
  return running->stopped_at;
}

void run_block(std::vector<size_t> &threads, std::vector<Worker *> &workers) {
  for (;; arrange(threads)) {
    const int line = run_thread(threads[0], workers[threads[0]]);
    for (size_t k = 1; k < threads.size(); k++)
      if (run_thread(threads[k], workers[threads[k]]) != line)
        report("not every thread of a block reached the same barrier");
    if (line == FINISHED) return;
  }
}

} // namespace

void barrier(int line) {
  Worker *worker = running;
  worker->stopped_at = line;
  worker->scheduler = std::move(worker->scheduler).resume();
}

void run_grid(const cudaLaunchConfig_t &config, const std::function<void()> &thread) {
  kernel = &thread;
  gridDim = config.gridDim;
  blockDim = config.blockDim;
  auto *shared = reinterpret_cast<unsigned char *>(shared_memory);
  unsigned char *guard = shared + config.dynamicSmemBytes, *end = shared + sizeof shared_memory;
  std::fill(guard, end, POISON);

  std::vector<size_t> threads = all_of(blockDim);
  std::vector<Worker *> workers(threads.size());
  for (const size_t block : all_of(gridDim)) {
    blockIdx = index_of(block, gridDim);
    std::fill(shared, guard, POISON);
    run_block(threads, workers);
  }
  if (*guard != POISON || memcmp(guard, guard + 1, static_cast<size_t>(end - guard - 1)) != 0)
    report("a kernel ran past its shared memory");
}

} // namespace emulator

using emulator::running;

void __pipeline_memcpy_async(void *to, const void *from, size_t bytes) {
  memset(to, emulator::POISON, bytes);
  running->copies.push_back({to, from, bytes, running->batches});
}

void __pipeline_commit() {
  running->batches++;
}

void __pipeline_wait_prior(size_t batches_left) {
  auto &copies = running->copies;
  auto copy = copies.begin();
  for (; copy != copies.end() && copy->batch + batches_left < running->batches; ++copy)
    memcpy(copy->to, copy->from, copy->bytes);
  copies.erase(copies.begin(), copy);
}
