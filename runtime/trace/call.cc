#include "runtime/trace/call.h"

#include <sstream>
#include <variant>

#include "runtime/backend/kernel_name.h"

namespace syclemu::trace {
namespace {

using backend::Storage;

std::string Address(const void* address) {
  if (address == nullptr) return "nullptr";
  std::ostringstream text;
  text << address;
  return text.str();
}

std::string Array(const backend::Extent& extent, int dimensions) {
  std::string text = Address(&extent) + " {";
  for (int axis = 0; axis < dimensions; ++axis) {
    text.append(axis == 0 ? "" : ", ").append(std::to_string(extent[axis]));
  }
  return text + "}";
}

struct Describer {
  Call Enqueue(const std::string& what) const {
    return Call("urEnqueue" + what).Add("hQueue", queue);
  }

  Call operator()(const backend::Marker& /*marker*/) const { return Enqueue("EventsWait"); }

  Call operator()(const backend::Prefetch& prefetch) const {
    return Enqueue("USMPrefetch").Add("pMem", prefetch.address).Add("size", prefetch.bytes);
  }

  Call operator()(const backend::Copy& copy) const {
    const bool to_buffer = copy.to_storage == Storage::kBuffer;
    const bool from_buffer = copy.from_storage == Storage::kBuffer;
    const bool box = copy.size[1] * copy.size[2] > 1;
    if (!to_buffer && !from_buffer) return UsmCopy(copy, box);

    const std::string verb = !to_buffer ? "Read" : from_buffer ? "Copy" : "Write";
    Call call = Enqueue("MemBuffer" + verb + (box ? "Rect" : ""));
    if (to_buffer && from_buffer) {
      call.Add("hBufferSrc", copy.from).Add("hBufferDst", copy.to);
    } else if (to_buffer) {
      call.Add("hBuffer", copy.to).Add("pSrc", copy.from);
    } else {
      call.Add("hBuffer", copy.from).Add("pDst", copy.to);
    }
    if (!box) return call.Add("size", copy.size[0]);
    return call.Add("region", Array(copy.size, 3))
        .Add("srcRowPitch", copy.from_pitches.row)
        .Add("srcSlicePitch", copy.from_pitches.slice)
        .Add("dstRowPitch", copy.to_pitches.row)
        .Add("dstSlicePitch", copy.to_pitches.slice);
  }

  Call UsmCopy(const backend::Copy& copy, bool box) const {
    Call call = Enqueue(box ? "USMMemcpy2D" : "USMMemcpy").Add("pDst", copy.to);
    if (!box) return call.Add("pSrc", copy.from).Add("size", copy.size[0]);
    call.Add("dstPitch", copy.to_pitches.row).Add("pSrc", copy.from);
    call.Add("srcPitch", copy.from_pitches.row);
    call.Add("width", copy.size[0]).Add("height", copy.size[1]);
    return copy.size[2] > 1 ? call.Add("depth", copy.size[2]) : call;
  }

  Call operator()(const backend::Fill& fill) const {
    const bool buffer = fill.storage == Storage::kBuffer;
    const bool box = fill.height > 1;
    Call call = Enqueue(buffer ? "MemBufferFill" : box ? "USMFill2D" : "USMFill");
    call.Add(buffer ? "hBuffer" : "pMem", fill.to);
    call.Add("pPattern", fill.pattern.data()).Add("patternSize", fill.pattern.size());
    if (box) {
      return call.Add("pitch", fill.pitch).Add("width", fill.width).Add("height", fill.height);
    }
    // A buffer's handle is the address where the command starts.
    if (buffer) call.Add("offset", "0");
    return call.Add("size", fill.width);
  }

  Call operator()(const backend::Launch& launch) const {
    const int dimensions = launch.dimensions;
    const bool grouped = launch.kernel->run_grouped != nullptr;
    return Enqueue("KernelLaunch")
        .Add("hKernel", Address(launch.kernel) + " (" + backend::KernelName(*launch.kernel) + ")")
        .Add("workDim", std::to_string(dimensions))
        .Add("pGlobalWorkOffset", Array(launch.global_offset, dimensions))
        .Add("pGlobalWorkSize", Array(launch.global_size, dimensions))
        .Add("pLocalWorkSize", grouped ? Array(launch.local_size, dimensions) : "nullptr")
        .Add("numPropsInLaunchPropList", "0")
        .Add("launchPropList", "nullptr");
  }

  Call operator()(const backend::LibraryCall& call) const {
    return Enqueue("NativeCommandExp").Add("pfnNativeEnqueue", call.name);
  }

  const backend::Queue* queue;
};

std::string_view AllocatorName(const backend::Allocation& request) {
  if (request.storage == Storage::kBuffer) return "urMemBufferCreate";
  if (request.kind == backend::MemoryKind::kHost) return "urUSMHostAlloc";
  return request.kind == backend::MemoryKind::kDevice ? "urUSMDeviceAlloc" : "urUSMSharedAlloc";
}

}  // namespace

Call& Call::Add(std::string_view argument, std::string_view text) {
  arguments_.append(arguments_.empty() ? "." : ", .").append(argument).append(" = ").append(text);
  return *this;
}

Call& Call::Add(std::string_view argument, const void* address) {
  return Add(argument, Address(address));
}

Call& Call::Add(std::string_view argument, size_t number) {
  return Add(argument, std::to_string(number));
}

Call& Call::AddOutput(std::string_view argument, const void* value) {
  return Add(argument, Address(static_cast<const void*>(&value)) + " (" + Address(value) + ")");
}

Call& Call::AddWaitList(std::span<const backend::EventPtr> events) {
  std::string list;
  for (const backend::EventPtr& event : events) {
    list.append(list.empty() ? "" : ", ").append(Address(event.get()));
  }
  return Add("numEventsInWaitList", events.size())
      .Add("phEventWaitList",
           events.empty() ? "nullptr" : Address(events.data()) + " {" + list + "}");
}

std::string Call::EntryLine() const { return "   ---> " + name_ + "\n"; }

std::string Call::ExitLine(std::string_view result) const {
  return "   <--- " + name_ + "(" + arguments_ + ") -> UR_RESULT_" + std::string(result) + ";\n";
}

Call CommandCall(const backend::Queue* queue, const backend::Command& command) {
  return std::visit(Describer{queue}, command);
}

Call AllocationCall(const backend::Device* device, const backend::Allocation& request) {
  return Call(AllocatorName(request))
      .Add("hDevice", device)
      .Add("align", request.alignment)
      .Add("size", request.bytes);
}

}  // namespace syclemu::trace
