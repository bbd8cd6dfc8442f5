// The Verilated core behind an AXI4-Lite master, as the driver's bus and as C functions for
// model.py. All that goes in or out passes the pins; only model_variable looks inside.
#include <cstddef>
#include <cstdint>
#include <memory>
#include <random>

#include "Vmldsa87_axi.h"
#include "Vmldsa87_axi___024root.h"
#include "mldsa87_bus.h"
#include "mldsa87_registers.h"

namespace
{

enum Response { OKAY = 0, NO_ANSWER = -1 };

// The manual promises an answer within 40 cycles of stall.
constexpr int PATIENCE = 48;

struct Counters {
    uint64_t cycles;
    uint64_t transfer_cycles; // in the driver's accesses, but for its reads of STATUS
    uint64_t command_cycles;  // from its last command other than ZEROISE until it saw the end
    uint64_t refusals;        // of its accesses
};

class Model
{
  public:
    // `fill` is Verilator's: registers and RAMs start as 0 zeros, 1 ones or 2 random bits.
    Model(int fill, int seed) : random(seed)
    {
        context.randReset(fill);
        context.randSeed(seed);
        top = std::make_unique<Vmldsa87_axi>(&context);
        top->s_axi_awaddr = top->s_axi_araddr = top->s_axi_wdata = top->s_axi_wstrb = 0;
        top->s_axi_awprot = top->s_axi_arprot = 0;
        top->s_axi_bready = top->s_axi_rready = 1;
        reset();
    }

    void reset()
    {
        top->s_axi_awvalid = top->s_axi_wvalid = top->s_axi_arvalid = 0;
        top->aresetn = 0;
        idle(1);
        top->aresetn = 1;
    }

    void idle(uint64_t cycles)
    {
        while (cycles--) {
            settle();
            edge();
        }
    }

    int write(uint32_t address, uint32_t value, uint32_t strobes)
    {
        pause();
        top->s_axi_awaddr = address & 0xFFFF;
        top->s_axi_wdata = value;
        top->s_axi_wstrb = strobes & 15;
        top->s_axi_awvalid = top->s_axi_wvalid = 1;
        for (int i = 0; i < PATIENCE; i++) {
            settle();
            const bool took_address = top->s_axi_awready, took_data = top->s_axi_wready;
            const int response = top->s_axi_bvalid ? top->s_axi_bresp : int{NO_ANSWER};
            edge();
            top->s_axi_awvalid &= !took_address;
            top->s_axi_wvalid &= !took_data;
            if (response != NO_ANSWER)
                return response;
        }
        return NO_ANSWER;
    }

    int read(uint32_t address, uint32_t *value)
    {
        pause();
        top->s_axi_araddr = address & 0xFFFF;
        top->s_axi_arvalid = 1;
        for (int i = 0; i < PATIENCE; i++) {
            settle();
            const bool took_address = top->s_axi_arready;
            const int response = top->s_axi_rvalid ? top->s_axi_rresp : int{NO_ANSWER};
            *value = top->s_axi_rdata;
            edge();
            top->s_axi_arvalid &= !took_address;
            if (response != NO_ANSWER)
                return response;
        }
        return NO_ANSWER;
    }

    VerilatedContext context;
    std::unique_ptr<Vmldsa87_axi> top;
    Counters counters{};
    uint64_t command_start = 0; // 0 while none runs
    uint32_t longest_pause = 0;
    uint32_t rdata_seen = 0; // the OR of RDATA in every cycle, valid or not

  private:
    void settle()
    {
        top->aclk = 0;
        top->eval();
        rdata_seen |= top->s_axi_rdata;
    }

    void edge()
    {
        top->aclk = 1;
        top->eval();
        counters.cycles++;
    }

    void pause()
    {
        if (longest_pause)
            idle(random() % (longest_pause + 1));
    }

    std::minstd_rand random;
};

std::unique_ptr<Model> instance;

// A C program that never calls model_power_on gets a core with random contents.
Model &model()
{
    if (!instance)
        instance = std::make_unique<Model>(2, 1);
    return *instance;
}

uint32_t (*read_hook)(uint32_t offset);
void (*write_hook)(uint32_t offset, uint32_t value);

} // namespace

extern "C" {

void model_power_on(int fill, int seed, uint32_t longest_pause)
{
    instance.reset();
    instance = std::make_unique<Model>(fill, seed);
    instance->longest_pause = longest_pause;
}

void model_reset()
{
    model().reset();
}

void model_idle(uint64_t cycles)
{
    model().idle(cycles);
}

int model_write(uint32_t address, uint32_t value, uint32_t strobes)
{
    return model().write(address, value, strobes);
}

int model_read(uint32_t address, uint32_t *value)
{
    return model().read(address, value);
}

int model_irq()
{
    return model().top->irq;
}

// Starts afresh with each call.
uint32_t model_rdata_seen()
{
    const uint32_t seen = model().rdata_seen;
    model().rdata_seen = 0;
    return seen;
}

const Counters *model_counters()
{
    return &model().counters;
}

// Gives the driver's accesses to these functions, in place of the core. NULL undoes it.
void model_hook(decltype(read_hook) read, decltype(write_hook) write)
{
    read_hook = read;
    write_hook = write;
}

// The name of the model's index-th register, RAM or net, or NULL past the last.
const char *model_variable(size_t index, const void **bytes, size_t *size)
{
    const auto &root = *model().top->rootp;
    const struct {
        const char *name;
        const void *bytes;
        size_t size;
    } variables[] = {
#define VARIABLE(name) {#name, &root.name, sizeof root.name},
#include "variables.inc"
        {nullptr, nullptr, 0}};

    *bytes = variables[index].bytes;
    *size = variables[index].size;
    return variables[index].name;
}

uint32_t mldsa87_bus_read(uintptr_t address)
{
    Model &m = model();
    const uint32_t offset = address - MLDSA87_BASE;
    const uint64_t start = m.counters.cycles;
    uint32_t value;

    if (read_hook)
        return read_hook(offset);
    m.counters.refusals += m.read(offset, &value) != OKAY;
    if (offset != REG_STATUS) {
        m.counters.transfer_cycles += m.counters.cycles - start;
    } else if (m.command_start && !(value & STATUS_BUSY)) {
        m.counters.command_cycles = m.counters.cycles - m.command_start;
        m.command_start = 0;
    }
    return value;
}

void mldsa87_bus_write(uintptr_t address, uint32_t value)
{
    Model &m = model();
    const uint32_t offset = address - MLDSA87_BASE;
    const uint64_t start = m.counters.cycles;

    if (write_hook)
        return write_hook(offset, value);
    if (offset == REG_COMMAND)
        m.command_start = value == COMMAND_ZEROISE ? 0 : start;
    m.counters.refusals += m.write(offset, value, 15) != OKAY;
    m.counters.transfer_cycles += m.counters.cycles - start;
}
}
