# Prints how many compilers may run at once: one for each core, given 2 GiB for each.
include(ProcessorCount)
ProcessorCount(cores)

cmake_host_system_information(RESULT mebibytes QUERY TOTAL_PHYSICAL_MEMORY)
math(EXPR jobs_in_memory "${mebibytes} / 2048")
set(limits ${cores} ${jobs_in_memory})

# A container may be allowed less memory than its host has.
if(EXISTS /sys/fs/cgroup/memory.max)
  file(STRINGS /sys/fs/cgroup/memory.max bytes REGEX "^[0-9]+$")
  if(bytes)
    math(EXPR jobs_in_container "${bytes} >> 31")
    list(APPEND limits ${jobs_in_container})
  endif()
endif()

list(SORT limits COMPARE NATURAL)
list(GET limits 0 jobs)
if(jobs EQUAL 0)
  set(jobs 1)
endif()
execute_process(COMMAND ${CMAKE_COMMAND} -E echo ${jobs})
