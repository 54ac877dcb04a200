raytracer: raytracer.cpp habits.h scene.h rays.h paths.h mirrors.h
	$(CXX) -std=c++17 -O2 -DNDEBUG $(CPPFLAGS) raytracer.cpp -o raytracer
